import { realpathSync } from 'node:fs';
import { userInfo } from 'node:os';
import { EXIT_CONFIG, OperatorError } from '../errors.ts';
import { PROGRAM } from './console.ts';
import { filledIn, isDriverSetting, readEnvFile } from './env-file.ts';
import { isSettingName, parseSettings } from './settings.ts';

interface Installation {
  user: string;
  folder: string;
  node: string;
  program: string;
  /** As `NAME=value`. */
  environment: string[];
}

/** What a shell may set that changes where backups go, or how the database is reached. A unit is public, so none is a secret. */
const CARRIED_OVER = [
  'XDG_DATA_HOME',
  'PGSSLMODE',
  'PGSSLROOTCERT',
  'PGHOST',
  'PGPORT',
  'PGUSER',
  'PGDATABASE',
  'PGCONNECT_TIMEOUT',
];

/** Escapes `%`, which begins a specifier in a unit file. */
const literal = (text: string): string => text.replaceAll('%', '%%');

const quoted = (word: string): string => `"${literal(word).replace(/["\\]/g, '\\$&')}"`;

/** The `:` of ExecStart keeps a `$` in a path from being read as a variable. */
const unitFor = ({ user, folder, node, program, environment }: Installation): string => `[Unit]
Description=guess-bot, a guess-the-number bot for Discord
Wants=network-online.target
After=network-online.target postgresql.service
StartLimitIntervalSec=0

[Service]
User=${literal(user)}
# The settings are read from .env in this folder.
WorkingDirectory=${literal(folder)}
${environment.map((line) => `Environment=${quoted(line)}\n`).join('')}ExecStart=:${quoted(node)} ${quoted(program)}
SyslogIdentifier=guess-bot
Restart=always
RestartSec=10
# This status means that a setting must be mended first.
RestartPreventExitStatus=${EXIT_CONFIG}
TimeoutStopSec=30
NoNewPrivileges=true

[Install]
WantedBy=multi-user.target`;

/** The unit goes to standard output and all else to standard error, so that it can be sent to a file. */
export async function printUnit(): Promise<void> {
  const program = realpathSync(process.argv[1] ?? '');
  if (program.includes('/_npx/')) {
    throw new OperatorError(
      "This copy is in npx's cache, which npm may empty: install guess-bot with `npm install` first.",
    );
  }
  const file = await readEnvFile();
  if (!parseSettings(file).token) {
    throw new OperatorError(
      `A service reads its token from .env, and there is none in ${process.cwd()}: go to the bot's folder, or put DISCORD_TOKEN in .env here.`,
    );
  }
  const environment = CARRIED_OVER.flatMap((name) =>
    process.env[name] ? `${name}=${process.env[name]}` : [],
  );
  const user = userInfo().username;
  console.log(unitFor({ user, folder: process.cwd(), node: process.execPath, program, environment }));

  const unsaved = Object.entries(filledIn(process.env))
    .filter(([name, value]) => value !== file[name] && !CARRIED_OVER.includes(name))
    .flatMap(([name]) => (isSettingName(name) || isDriverSetting(name) ? name : []));
  if (unsaved.length > 0) {
    console.error(
      `\nThe service will not see what this shell sets, so put these in .env: ${unsaved.join(', ')}.`,
    );
  }
  if (process.stdout.isTTY) {
    console.error(`
To install this service, stop the bot if it is running, and then run:
  ${PROGRAM} systemd > guess-bot.service && sudo cp guess-bot.service /etc/systemd/system/
  sudo systemctl daemon-reload
  sudo systemctl enable --now guess-bot`);
  }
}
