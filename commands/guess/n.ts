import { ApplicationCommandOptionType } from 'discord.js';
import { type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { guessInCurrentGame } from '../../src/engine/current-game.ts';
import { COMMAND_WORDS } from '../../src/views/command-words.ts';
import { gameMessage } from '../../src/views/game.ts';

const words = COMMAND_WORDS.guess.n;

export const n: Subcommand = {
  definition: {
    name: 'n',
    description: words.about,
    options: [
      {
        type: ApplicationCommandOptionType.Integer,
        name: 'number',
        description: words.number,
        required: true,
      },
    ],
  },
  async run({ interaction, services, actor, mention }) {
    const guess = interaction.options.getInteger('number') ?? Number.NaN;
    return show(await guessInCurrentGame(services, actor, guess), (game) => gameMessage(game, mention));
  },
};
