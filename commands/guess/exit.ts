import { type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { exitCurrentGame } from '../../src/engine/current-game.ts';
import { gameMessage } from '../../src/views/game.ts';
import { described } from '../options.ts';

export const exit: Subcommand = {
  definition: { name: 'exit', ...described('command.guess.exit') },
  run: async ({ services, actor, t }) =>
    show(await exitCurrentGame(services, actor), (game) => gameMessage(t, game)),
};
