import { basename } from 'node:path';

/** What to type to run this program again, the way that it was run now. */
export function ownCommand(environment = process.env, script = process.argv[1] ?? ''): string {
  if (environment.npm_command === 'exec') return 'npx guess-bot';
  if (basename(script) === 'guess-bot') return 'guess-bot';
  // Without --silent, npm's own lines would go down a pipe too.
  if (environment.npm_package_name === 'guess-bot') return 'npm start --silent --';
  return /^[\w./-]+$/.test(script) ? `node ${script}` : `node "${script}"`;
}
