# shellcheck shell=bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Completion for tpscalc-cli. It asks the program, so it knows every command and option.

# _tpscalc_cli_values PROGRAM HELP OPTION
_tpscalc_cli_values() {
  case $3 in
    --model) "$1" list models --format csv | grep -o '^[a-z0-9._-]*,' | sed '1d;s/,//' ;;
    --card | --upgrade | --have) "$1" list cards --format csv | grep -o '^[a-z0-9._-]*,' | sed '1d;s/,//' ;;
    --runtime | --backend | --host | --quant | --min-quant)
      "$1" cards "$3=?" 2>&1 | sed -n 's/.* one of \(.*\), not .*/\1/p' | tr -d , ;;
    *) sed -n "s/^ *$3=\([^ ]*|[^ ]*\) .*/\1/p" <<<"$2" | tr '|' '\n' ;;
  esac
}

_tpscalc_cli() {
  local program=$1 current=$2 previous=$3 commands command help words
  local -x LC_ALL=C

  commands=$("$program" --help | sed -n '/^Examples/q;s/^  \([a-z]\+\( [a-z]\+\)\?\)  .*/\1/p')
  command=$(grep -Fx -m 1 -e "${COMP_WORDS[1]}" -e "${COMP_WORDS[*]:1:2}" <<<"$commands")

  if [[ $COMP_CWORD -eq 1 ]]; then
    words=$(cut -d ' ' -f 1 <<<"$commands" | sort -u)
  elif [[ $COMP_CWORD -eq 2 && $command != "${COMP_WORDS[1]}" ]]; then
    words=$(awk -v first="${COMP_WORDS[1]}" '$1 == first { print $2 }' <<<"$commands")
  elif [[ -n $command ]]; then
    # shellcheck disable=SC2086 # a command may be two words
    help=$("$program" $command --help)
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    if [[ $current == -* ]]; then
      words=$(sed -n 's/^  \(-h, \)\?\(--[a-z-]*\).*/\2/p' <<<"$help")
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
      words=$(_tpscalc_cli_values "$program" "$help" "$previous")
    fi
  fi 2>/dev/null
  mapfile -t COMPREPLY < <(compgen -W "${words:-}" -- "$current")
}

complete -o default -F _tpscalc_cli tpscalc-cli
