import { Argument, type Command } from 'commander';
import { completions, FILES } from '../completion.js';
import type { Session } from '../session.js';

/** Each asks the program at every Tab, so it never goes stale. No word of the line is evaluated. */
const SCRIPTS = {
  bash: `_stowage() {
  local words line offers=()
  # COMP_WORDS is also split at = and :, and the line is not.
  line=\${COMP_LINE:0:COMP_POINT}
  read -ra words <<<"$line"
  [[ $line == *[[:space:]] ]] && words+=('')
  while IFS= read -r line; do offers+=("\${line##*=}"); done < <(stowage __complete -- "\${words[@]:1}" 2>/dev/null)
  COMPREPLY=()
  if [[ \${offers[0]-} == ${FILES} ]]; then compopt -o default 2>/dev/null; else COMPREPLY=("\${offers[@]}"); fi
}
complete -F _stowage stowage
`,
  zsh: `#compdef stowage
_stowage() {
  local -a offers
  offers=(\${(f)"$(stowage __complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if [[ $offers[1] == ${FILES} ]]; then compset -P '--*='; _files; else compadd -a offers; fi
}
if [[ $funcstack[1] == _stowage ]]; then _stowage "$@"; else compdef _stowage stowage; fi
`,
  fish: `function __stowage_complete
    set -l current (commandline -ct)
    set -l offers (stowage __complete -- (commandline -opc)[2..-1] "$current" 2>/dev/null)
    if test "$offers[1]" = ${FILES}
        __fish_complete_path "$current"
    else
        string join \\n -- $offers
    end
end
complete -c stowage -f -a '(__stowage_complete)'
`,
} as const;

export function addCompletionCommands(program: Command, session: Session): void {
  program
    .command('completion')
    .description('Print a script that completes commands, flags and their values in your shell')
    .addArgument(new Argument('<shell>', 'the shell').choices(Object.keys(SCRIPTS)))
    .action((shell: keyof typeof SCRIPTS) => session.write(SCRIPTS[shell]));

  program
    .command('__complete', { hidden: true })
    .argument('[words...]')
    .action((words: string[]) =>
      session.write(
        completions(program, words)
          .map((word) => `${word}\n`)
          .join(''),
      ),
    );
}
