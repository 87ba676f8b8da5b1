import manifest from '../package.json' with { type: 'json' };
import { parseInvocation, USAGE } from '../src/cli/arguments.ts';
import { isInteractive } from '../src/cli/console.ts';
import { filledIn, protectEnvFile, readEnvFile, readEnvironment } from '../src/cli/env-file.ts';
import { noToken, parseSettings } from '../src/cli/settings.ts';
import { fairDice } from '../src/engine/services.ts';
import { EXIT_CONFIG, messageOf, OperatorError } from '../src/errors.ts';

const outside = { now: () => Date.now(), dice: fairDice };

// Each job loads only what it uses, which keeps the bot small and the rest quick to start.
const registry = async () => (await import('../commands/index.ts')).registry;
const settings = async () => parseSettings(await readEnvironment());
const sandbox = async () => (await import('../src/cli/sandbox.ts')).runSandbox(await registry(), outside);

async function serve(): Promise<void> {
  const given = await settings();
  await protectEnvFile();
  if (!given.token && !isInteractive()) throw noToken();
  const token = given.token ?? (await (await import('../src/cli/first-start.ts')).askForToken(given.apiUrl));
  if (token === null) return sandbox();
  return (await import('../src/cli/serve.ts')).serve({ ...given, token }, registry, outside);
}

async function main(): Promise<void> {
  const call = parseInvocation(process.argv.slice(2));
  switch (call.job) {
    case 'serve':
      return serve();
    case 'sandbox':
      return sandbox();
    case 'play':
      return (await import('../src/cli/play.ts')).runPlay(call.options, outside);
    case 'doctor': {
      const { runDoctor } = await import('../src/cli/doctor.ts');
      const { reportSettings } = await import('../src/cli/settings-report.ts');
      console.log(reportSettings(await readEnvFile(), filledIn(process.env)));
      process.exitCode = (await runDoctor(await settings(), await registry(), outside.now)) ? 0 : 1;
      return;
    }
    case 'systemd':
      return (await import('../src/cli/systemd.ts')).printUnit();
    case 'backup':
      return (await import('../src/cli/transfer.ts')).runBackup((await settings()).databaseUrl, call.file);
    case 'restore':
      return (await import('../src/cli/transfer.ts')).runRestore(await settings(), call, outside);
    case 'hand-over':
      return (await import('../src/cli/hand-over.ts')).handOver(await settings(), outside.now);
    case 'version':
      return console.log(manifest.version);
    case 'help':
      return console.log(USAGE);
  }
}

// Whoever was reading has gone, as after `| head`, and that is no fault.
process.stdout.on('error', () => {});

await main().catch((error: unknown) => {
  console.error(
    error instanceof OperatorError ? error.message : `guess-bot had to stop: ${messageOf(error)}`,
  );
  process.exitCode = error instanceof OperatorError && !error.retryable ? EXIT_CONFIG : 1;
});
// discord.js may leave a timer or a socket behind, so the exit is explicit, once the output is out.
process.stdout.write('', () => process.exit());
