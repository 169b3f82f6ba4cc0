"""The completion scripts.

Each hands the command line so far to `wb completion SHELL -- WORDS`, which answers with a word, a tab and a
description on each line, or with a mark that leaves paths to the shell. No answer is ever evaluated.
"""

FILES, FOLDERS = ":files", ":folders"

_BASH = r"""# Completion for wb. In ~/.bashrc: eval "$(wb completion bash)"
_wb() {
    local word rest typed=$2 words=() i
    for ((i = 0; i < COMP_CWORD; i++)); do  # bash splits --flag=value into three words
        [[ ${COMP_WORDS[i]} == = ]] || words+=("${COMP_WORDS[i]}")
    done
    COMPREPLY=()
    while IFS=$'\t' read -r word rest; do
        case $word in
        :files | :folders)
            compopt -o filenames 2>/dev/null
            [[ $word == :files ]] && rest=-f || rest=-d
            while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen "$rest" -- "$typed")
            ;;
        *) COMPREPLY+=("$word") ;;
        esac
    done < <(wb completion bash -- "${words[@]}" "$typed" 2>/dev/null)
}
complete -F _wb PROGRAMS
"""

_ZSH = r"""#compdef PROGRAMS
# Completion for wb. In ~/.zshrc, after compinit: eval "$(wb completion zsh)"
_wb() {
    local line
    local -a choices
    for line in "${(@f)$(wb completion zsh -- "${(@Q)words[1,CURRENT-1]}" "$PREFIX" 2>/dev/null)}"; do
        case $line in
        :files*) compset -P '--*='; _files; return ;;
        :folders*) compset -P '--*='; _files -/; return ;;
        ?*) choices+=("${${${line%%$'\t'*}//:/\\:}}${${line#*$'\t'}:+:${line#*$'\t'}}") ;;
        esac
    done
    _describe -V wb choices
}
if [[ $funcstack[1] == _wb ]]; then _wb "$@"; else compdef _wb PROGRAMS; fi
"""

_FISH = r"""# Completion for wb. In ~/.config/fish/config.fish: wb completion fish | source
function __wb_complete
    set -l typed (commandline -ct)
    for line in (wb completion fish -- (commandline -opc) "$typed" 2>/dev/null)
        switch $line
            case ':files*'
                __fish_complete_path (string replace -r -- '^--[^=]*=' '' "$typed") | __wb_after_flag "$typed"
            case ':folders*'
                __fish_complete_directories (string replace -r -- '^--[^=]*=' '' "$typed") | __wb_after_flag "$typed"
            case '*'
                printf '%s\n' $line
        end
    end
end
function __wb_after_flag
    set -l flag (string match -r -- '^--[^=]*=' "$argv")
    while read -l path
        printf '%s%s\n' "$flag" $path
    end
end
for program in PROGRAMS
    complete -c $program -e
    complete -c $program -f -k -a '(__wb_complete)'
end
"""

SCRIPTS = {"bash": _BASH, "zsh": _ZSH, "fish": _FISH}
