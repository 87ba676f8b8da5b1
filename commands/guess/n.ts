import { ApplicationCommandOptionType } from 'discord.js';
import { type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { guessInCurrentGame } from '../../src/engine/current-game.ts';
import { gameMessage } from '../../src/views/game.ts';
import { described } from '../options.ts';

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
  async run({ interaction, services, actor, t }) {
    const guess = interaction.options.number('number') ?? Number.NaN;
    return show(await guessInCurrentGame(services, actor, guess), (game) => gameMessage(t, game));
  },
};
