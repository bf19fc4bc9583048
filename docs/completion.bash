# Bash completion for profsheet. Commands and options come from its --help, so they cannot go stale.

_profsheet_values() {
    case $2 in
    --by) echo function module region category thread line run ;;
    --chart) "$1" figure --help | sed -n '/^Charts:/,/^$/s/^  \([a-z]*\) .*/\1/p' ;;
    --width) "$1" figure --help | sed -n '/^Widths:/,/^$/s/^  \([a-z-]*\) .*/\1/p' ;;
    --template) echo default paper brief ;;
    --format)
        case ${COMP_WORDS[1]} in
        report) echo html pdf html,pdf ;;
        table) echo text csv json markdown latex ;;
        gate) echo text markdown junit json ;;
        esac
        ;;
    --*) "$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n "s/.* $2=\([a-z0-9]*|[a-z0-9|]*\) .*/\1/p" | tr '|' ' ' ;;
    esac
}

_profsheet() {
    local program=$1 word=$2 previous=$3 choices
    [ "$previous" = = ] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    if [ "$COMP_CWORD" = 1 ]; then
        choices=$("$program" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
    else
        choices=$(_profsheet_values "$program" "$previous")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _profsheet profsheet
