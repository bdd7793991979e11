# Completion for fish. Commands and options are read from the program's own help.

function __isyou_commands
    set -l words (commandline -opc)
    $words[1] --help 2>/dev/null | string replace -rf '^  ([a-z]+) +' '$1\t'
end

function __isyou_options
    set -l words (commandline -opc)
    set -l named
    if contains -- "$words[2]" (__isyou_commands | string split -f1 \t)
        set named $words[2]
    end
    $words[1] $named --help 2>/dev/null | string replace -rf '^  (--[a-z0-9-]+) \S* +' '$1\t'
end

complete -c isyou -n 'test (count (commandline -opc)) = 1' -a '(__isyou_commands)'
complete -c isyou -n 'string match -q -- "-*" (commandline -ct)' -f -a '(__isyou_options)'
