# Completion for bash. Options and their choices come from the program, so they stay current.
# shellcheck shell=bash

# Prints each option of --help on one line, as "--name [ARGUMENT]  [description]".
_proftui_options() {
    PROFTUI_OPTS='' "$1" --help 2>/dev/null | sed -z 's/\n *|/|/g' |
        sed -nE 's/^  (-.), (--[^ ]+)(.*)/\1\3\n\2\3/p; s/^      (--)/\1/p'
}

_proftui() {
    local program=${1/#\~\//$HOME/} word=$2 option=$3 options line argument='' choices=''
    # bash splits --view=tree into three words.
    if [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    options=$(_proftui_options "$program")
    while read -r line; do
        if [[ $line == "$option "[!\ ]* ]]; then
            read -r _ argument line <<<"$line"
            break
        fi
    done <<<"$options"

    case $option:$argument in
    --format:*) choices=$(PROFTUI_OPTS='' "$program" --list-formats | sed -n 's/^\([^ :]*\):.*/\1/p') ;;
    *:*'|'*) choices=${argument//|/ } ;;
    *:KEY) choices=${line//,/} choices=${choices/ or / } ;;
    *:FILE | *:INPUT) compopt -o default ;;
    *:DIR) compopt -o dirnames ;;
    *:)
        if [[ $word == -* ]]; then
            choices=$(grep -o '^--[^ ]*' <<<"$options")
        else
            compopt -o default
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -F _proftui proftui
