import { type Action, type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { forReaders } from '../../src/discord/interactions/readers.ts';
import { standingsFor } from '../../src/engine/tournaments/standings.ts';
import { standingsMessage } from '../../src/views/tournaments/standings.ts';
import { described } from '../options.ts';

export const standings: Subcommand = {
  cost: 1,
  definition: { name: 'standings', ...described('command.tournament.standings') },
  run: async (call) =>
    show(await standingsFor(call.services, call.actor), (found) =>
      forReaders(call, found.tournament, (t) => standingsMessage(t, found)),
    ),
};

export const standingsButton: Action<'standings'> = {
  cost: 1,
  run: async ({ services, actor, t }, id) =>
    show(await standingsFor(services, actor, id), (found) => ({
      ...standingsMessage(t, found),
      private: true,
    })),
};

/** A public podium stays as it is: the next page is a private copy, which then turns in place. */
export const standingsPage: Action<'standings-page'> = {
  cost: 1,
  run: async ({ interaction, services, actor, t }, id, page) =>
    show(await standingsFor(services, actor, id, Number(page)), (found) => {
      const message = { ...standingsMessage(t, found), private: true };
      return interaction.message?.isPrivate ? { update: message } : message;
    }),
};
