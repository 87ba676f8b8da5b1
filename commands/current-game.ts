import { ApplicationCommandOptionType } from 'discord.js';
import type { Subcommand } from '../src/discord/interactions/command.ts';
import { guessInCurrentGame } from '../src/engine/current-game.ts';
import { gameReply } from './game-reply.ts';
import { described } from './options.ts';

export const n: Subcommand = {
  definition: {
    name: 'n',
    ...described('command.guess.n'),
    options: [
      {
        type: ApplicationCommandOptionType.Integer,
        name: 'number',
        ...described('command.guess.n.number'),
        required: true,
      },
    ],
  },
  async run(call) {
    const guess = call.interaction.options.number('number') ?? Number.NaN;
    return gameReply(call, await guessInCurrentGame(call.services, call.actor, guess));
  },
};
