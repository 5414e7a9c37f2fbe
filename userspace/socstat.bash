# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Bash completion. It takes the words from socstat's own help, so it can't fall behind.

_socstat() {
	local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
	local commands command='' each words=''

	commands=$("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
	for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
		[[ $each != -- ]] || return 0
		[[ $command || $'\n'$commands$'\n' != *$'\n'"$each"$'\n'* ]] || command=$each
	done
	if [[ $word == -* ]]; then
		words="--help $("$1" help "${command:-show}" | sed -n 's/^  \(--[a-z.-]*\).*/\1/p')"
	elif [[ $previous =~ ^--[a-z.-]+$ ]]; then
		words=$("$1" help "${command:-show}" | sed -n "s/^  $previous \([a-z|]*\)\$/\1/p" | tr '|' ' ')
	elif [[ -z $command ]]; then
		words="$commands help"
	fi
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _socstat socstat
