import { ApplicationCommandOptionType } from 'discord.js';
import { type Action, type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { startGame } from '../../src/engine/solo/playing.ts';
import { COMMAND_WORDS, DIFFICULTY_LABELS } from '../../src/views/command-words.ts';
import { soloCard } from '../../src/views/solo/card.ts';
import { choice, readSetup, setupOptions } from '../options.ts';

const words = COMMAND_WORDS.guess.start;

export const start: Subcommand = {
  definition: {
    name: 'start',
    description: words.about,
    options: [
      ...setupOptions(words),
      choice('difficulty', words.difficulty, DIFFICULTY_LABELS),
      { type: ApplicationCommandOptionType.Boolean, name: 'private', description: words.private },
    ],
  },
  async run({ interaction: { options }, services, actor, mention }) {
    const requested = {
      ...readSetup(options),
      difficulty: options.getString('difficulty') ?? undefined,
      private: options.getBoolean('private') ?? undefined,
    };
    return show(await startGame(services, actor, requested), (game) => soloCard(game, mention));
  },
};

export const startButton: Action<'start'> = {
  run: async ({ services, actor, mention }) =>
    show(await startGame(services, actor, {}), (game) => soloCard(game, mention)),
};
