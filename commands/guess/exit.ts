import { type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { exitCurrentGame } from '../../src/engine/current-game.ts';
import { COMMAND_WORDS } from '../../src/views/command-words.ts';
import { gameMessage } from '../../src/views/game.ts';

export const exit: Subcommand = {
  definition: { name: 'exit', description: COMMAND_WORDS.guess.exit },
  run: async ({ services, actor, mention }) =>
    show(await exitCurrentGame(services, actor), (game) => gameMessage(game, mention)),
};
