#compdef isyou
# Completion for zsh. Commands and options are read from the program's own help.

local -a names flags command
names=(${(f)"$($words[1] --help 2>/dev/null | sed -n 's/^  \([a-z][a-z]*\)  */\1:/p')"})
if (( CURRENT > 2 && ${names[(I)${(b)words[2]}:*]} )); then
    command=($words[2])
fi

if [[ $PREFIX == -* ]]; then
    flags=(${(f)"$($words[1] $command --help 2>/dev/null |
        sed -n 's/^  \(--[a-z0-9-]*\) [^ ]*  */\1:/p')"})
    _describe option flags
else
    (( CURRENT == 2 )) && _describe command names
    _files
fi
