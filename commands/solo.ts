import { ApplicationCommandOptionType } from 'discord.js';
import { type Action, type Subcommand, show } from '../src/discord/interactions/command.ts';
import { startGame } from '../src/engine/solo/playing.ts';
import { DIFFICULTY_NAMES } from '../src/rules/game/setup.ts';
import { soloCard } from '../src/views/solo/card.ts';
import { difficultyLabel } from '../src/views/solo/difficulty.ts';
import { choice, described, readSetup, setupOptions } from './options.ts';

export const start: Subcommand = {
  definition: {
    name: 'start',
    ...described('command.guess.start'),
    options: [
      ...setupOptions('command.guess.start.lives'),
      choice('difficulty', 'command.guess.start.difficulty', DIFFICULTY_NAMES, difficultyLabel),
      {
        type: ApplicationCommandOptionType.Boolean,
        name: 'private',
        ...described('command.guess.start.private'),
      },
    ],
  },
  async run({ interaction: { options }, services, actor, t }) {
    const requested = {
      ...readSetup(options),
      difficulty: options.text('difficulty'),
      private: options.flag('private'),
    };
    return show(await startGame(services, actor, requested), (game) => soloCard(t, game));
  },
};

export const startButton: Action<'start'> = {
  run: async ({ services, actor, t }) =>
    show(await startGame(services, actor, {}), (game) => soloCard(t, game)),
};
