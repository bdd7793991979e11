# Completion for bash. Commands and options are read from the program's own help.
# shellcheck shell=bash

_isyou() {
    local word=${COMP_WORDS[COMP_CWORD]} commands words command=()
    commands=$("$1" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
    if ((COMP_CWORD > 1)) && grep -qxF -e "${COMP_WORDS[1]}" <<<"$commands"; then
        command=("${COMP_WORDS[1]}")
    fi

    if [[ $word == -* ]]; then
        words=$("$1" "${command[@]}" --help 2>/dev/null | sed -n 's/^  \(--[a-z0-9-]*\).*/\1/p')
    elif ((COMP_CWORD == 1)); then
        words=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "${words-}" -- "$word"; compgen -f -- "$word")
}

complete -o filenames -F _isyou isyou
