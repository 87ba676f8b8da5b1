import { MessageFlags } from 'discord.js';
import { type Action, type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { standingsFor } from '../../src/engine/tournaments/standings.ts';
import { COMMAND_WORDS } from '../../src/views/command-words.ts';
import { standingsMessage } from '../../src/views/tournaments/standings.ts';

export const standings: Subcommand = {
  definition: { name: 'standings', description: COMMAND_WORDS.tournament.standings },
  run: async ({ services, actor }) => show(await standingsFor(services, actor), standingsMessage),
};

export const standingsButton: Action<'standings'> = {
  run: async ({ services, actor }, id) =>
    show(await standingsFor(services, actor, id), (found) => ({ ...standingsMessage(found), private: true })),
};

/** A public podium stays as it is: the next page is a private copy, which then turns in place. */
export const standingsPage: Action<'standings-page'> = {
  run: async ({ interaction, services, actor }, id, page) =>
    show(await standingsFor(services, actor, id, Number(page)), (found) => {
      const message = { ...standingsMessage(found), private: true };
      return interaction.message?.flags.has(MessageFlags.Ephemeral) ? { update: message } : message;
    }),
};
