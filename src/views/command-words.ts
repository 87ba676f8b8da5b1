import type { CLEARABLE } from '../engine/moderation/settings.ts';
import { DIFFICULTIES, DIFFICULTY_NAMES, type Difficulty, UNLIMITED } from '../rules/game/setup.ts';
import { span } from './text.ts';

/** What Discord's command picker shows. */
export const COMMAND_WORDS = {
  guess: {
    about: 'Guess the number',
    start: {
      about: 'Start a game',
      min: 'The lowest number it could be',
      max: 'The highest number it could be',
      lives: 'How many misses end the game: 1 to 100, or 0 for unlimited',
      difficulty: 'A ready-made game; min, max and lives override it',
      private: 'Show this game only to you',
    },
    n: { about: 'Make a guess', number: 'Your guess' },
    exit: 'Give up and see the number, or leave a tournament',
    status: 'Show your current game again',
    help: 'How to play',
    stats: { about: 'Games, streaks and points', player: 'Whose stats, if not yours' },
    leaderboard: {
      about: "This server's best players",
      by: 'What to rank by',
      period: 'For points: since when',
    },
    daily: "Today's puzzle: one try against the liar",
    forget: 'Delete your data from every server',
  },
  tournament: {
    about: 'Play together in this channel',
    start: {
      about: 'Open a tournament in this channel',
      format: 'How it is played; a race unless you say',
      rounds: 'How many rounds, 1 to 25 (race and golf)',
      min: 'The lowest number it could be',
      max: 'The highest number it could be',
      lives: 'Lives for each player in each round (race and golf)',
      duration: 'Like 90s, 5m, 1h30m or 7d: each round of a race, or the whole of the others',
      prize: 'A role for the champion',
    },
    join: "Enter this channel's tournament",
    standings: 'Who is ahead, or the last result',
    end: "End this channel's tournament early, with no title or prize",
  },
  admin: {
    about: 'Manage the guessing game in this server',
    settings: {
      about: "Show or change this server's settings",
      timezone: 'Where days, weeks and months turn over',
      host_role: 'Only this role and moderators may host tournaments',
      difficulty: 'The game that a bare /guess start gives',
      private: 'Show solo games, stats and boards only to whoever asked',
      add_channel: 'Add a channel to play in; with none listed, all are allowed',
      remove_channel: 'Take a channel off the list',
      clear: 'Unset a setting',
    },
    reset: {
      about: "Reset one player's scores, or everyone's",
      player: 'Leave out to reset the whole server',
    },
    block: { about: 'Stop someone from playing, and hide them from the boards', player: 'Who to block' },
    unblock: { about: 'Let someone play again', player: 'Who to unblock' },
    export: "Download this server's scores as CSV",
  },
};

const DIFFICULTY_WORDS: Record<Difficulty, string> = {
  easy: 'easy',
  normal: 'normal',
  hard: 'hard',
  endless: 'endless',
  liar: 'liar',
};

export const DIFFICULTY_LABELS = Object.fromEntries(
  DIFFICULTY_NAMES.map((name) => {
    const setup = DIFFICULTIES[name];
    const terms = `${span(setup)}, ${setup.lives === UNLIMITED ? 'unlimited' : setup.lives} lives`;
    return [name, `${DIFFICULTY_WORDS[name]}: ${terms}${setup.liar ? ', one hint may be false' : ''}`];
  }),
);

export const CLEAR_LABELS: Record<(typeof CLEARABLE)[number], string> = {
  host_role: 'The host role',
  channels: 'The list of channels',
};
