import { type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { showCurrentGame } from '../../src/engine/current-game.ts';
import { COMMAND_WORDS } from '../../src/views/command-words.ts';
import { gameMessage } from '../../src/views/game.ts';

export const status: Subcommand = {
  definition: { name: 'status', description: COMMAND_WORDS.guess.status },
  run: async ({ services, actor, mention }) =>
    show(await showCurrentGame(services, actor), (game) => gameMessage(game, mention)),
};
