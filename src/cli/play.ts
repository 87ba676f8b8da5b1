import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { showCurrentGame } from '../engine/current-game.ts';
import { type Caller, type Services, withoutDiscord } from '../engine/services.ts';
import { guessOnCard, playAgain, quitOnCard, type SoloOutcome, startGame } from '../engine/solo.ts';
import { OperatorError } from '../errors.ts';
import { checkWhole } from '../rules/form-values.ts';
import { agreesWith, type GameOptions, resolveGameSettings } from '../rules/game/settings.ts';
import { isExit, parseWhole } from '../rules/input/guess.ts';
import { OPTIONS } from '../rules/options.ts';
import { isRefusal, type Refusal } from '../rules/refusal.ts';
import { DIRECT } from '../store/keys.ts';
import { openStore } from '../store/store.ts';
import { terminalOutcome, terminalPrompt, terminalRefusal } from '../views/solo.ts';
import { createTranslator } from '../views/translator.ts';
import { type Console, isInteractive, openConsole, showMigration } from './console.ts';
import { dataFolder } from './settings.ts';

const PLAYER = 'terminal';
const NO = /^\s*(n|exit|q)/i;

const t = createTranslator((command) => command);

const player = (services: Services): Caller => ({
  services,
  place: DIRECT,
  actor: {
    id: randomUUID(),
    sentAt: services.now(),
    where: 'dm',
    place: DIRECT,
    channel: DIRECT,
    parent: null,
    user: PLAYER,
    name: PLAYER,
    username: PLAYER,
    roles: [],
    language: t.language,
  },
});

function accepted<Value>(value: Value): Exclude<Value, Refusal> {
  if (isRefusal(value)) throw new OperatorError(terminalRefusal(t, value));
  return value as Exclude<Value, Refusal>;
}

/** Returns the number typed, undefined to use the default, or null at the end of the input. */
async function askNumber(io: Console, option: 'min' | 'max' | 'lives', usual: number) {
  for (;;) {
    const answer = await io.ask(t(`terminal.ask.${option}`, { usual }));
    if (answer === null || isExit(answer)) return null;
    const value = answer.trim() === '' ? undefined : parseWhole(answer);
    const refusal = checkWhole(option, value, OPTIONS[option].range);
    if (!refusal) return value;
    io.print(terminalRefusal(t, refusal));
  }
}

/** Prompts for the options that were not given as flags. */
async function completeOptions(io: Console, flags: GameOptions): Promise<GameOptions | null> {
  const preset = accepted(resolveGameSettings({ difficulty: flags.difficulty }, 'normal'));
  if (preset.liar) return flags;
  const min = flags.min ?? (await askNumber(io, 'min', preset.min));
  if (min === null) return null;
  const max = flags.max ?? (await askNumber(io, 'max', preset.max));
  if (max === null) return null;
  const settings = resolveGameSettings({ ...flags, min, max }, 'normal');
  if (isRefusal(settings)) {
    io.print(terminalRefusal(t, settings));
    return completeOptions(io, flags);
  }
  const lives = flags.lives ?? (await askNumber(io, 'lives', settings.lives));
  return lives === null ? null : { ...flags, min, max, lives };
}

/** Carries on with the saved game, unless the flags ask for another. */
async function openGame(services: Services, io: Console, flags: GameOptions): Promise<SoloOutcome | null> {
  const current = await showCurrentGame(player(services));
  const saved = !isRefusal(current) && current.kind === 'solo' ? current : null;
  const asked = flags.difficulty === undefined ? flags : accepted(resolveGameSettings(flags, 'normal'));
  if (saved && agreesWith(asked, saved.progress.settings)) {
    io.print(t('terminal.resumed'));
    return saved;
  }
  const options = isInteractive() ? await completeOptions(io, flags) : flags;
  if (!options) return null;
  if (saved) {
    io.print(t('terminal.replaced'));
    io.print(terminalOutcome(t, accepted(await quitOnCard(player(services), saved.id))));
  }
  return accepted(await startGame(player(services), options));
}

/** Returns the game as it ended, or null if the input ended first. */
async function playOut(services: Services, io: Console, opened: SoloOutcome): Promise<SoloOutcome | null> {
  let game = opened;
  io.print(terminalOutcome(t, game));
  while (!game.ending) {
    const line = await io.ask(terminalPrompt(t, game));
    if (line === null) {
      io.print(t('terminal.saved'));
      return null;
    }
    const outcome = await (isExit(line)
      ? quitOnCard(player(services), game.id)
      : guessOnCard(player(services), game.id, parseWhole(line)));
    io.print(isRefusal(outcome) ? terminalRefusal(t, outcome) : terminalOutcome(t, outcome));
    if (!isRefusal(outcome)) game = outcome;
  }
  return game;
}

async function playOn(services: Services, io: Console, flags: GameOptions): Promise<void> {
  let game = await openGame(services, io, flags);
  while (game) {
    const ended = await playOut(services, io, game);
    const answer = ended?.turn && isInteractive() ? await io.ask(t('terminal.askAgain')) : null;
    if (!ended || answer === null || NO.test(answer)) return;
    game = accepted(await playAgain(player(services), PLAYER, ended.id));
  }
}

export async function runPlay(flags: GameOptions, outside: Pick<Services, 'now' | 'dice'>): Promise<void> {
  const settings = resolveGameSettings(flags, 'normal');
  // On a terminal, a bound that is missing is asked for.
  if (!(isInteractive() && isRefusal(settings) && settings.refused === 'needs-bound')) accepted(settings);
  const store = await openStore(`sqlite://${join(dataFolder(), 'terminal.sqlite')}`, {
    shards: 'auto',
    backups: { path: join(dataFolder(), 'backups'), now: outside.now },
    onMigration: showMigration(),
  });
  const io = openConsole();
  try {
    io.print(t('terminal.welcome'));
    await playOn(withoutDiscord(store, outside), io, flags);
  } finally {
    io.close();
    await store.close();
  }
}
