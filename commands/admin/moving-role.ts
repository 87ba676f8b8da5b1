import type { Call } from '../../src/discord/interactions/command.ts';
import { roleObstacle } from '../../src/discord/roles.ts';
import type { Refusal } from '../../src/rules/refusal.ts';

/** Refuses the `role` option if it could not be moved from winner to winner on this person's word. */
export function checkMovingRole({ interaction, actor, client }: Call): Refusal | undefined {
  const chosen = interaction.options.text('role');
  const guild = client.guilds.cache.get(actor.place);
  const obstacle = chosen && guild && roleObstacle(guild, chosen, actor, true);
  return obstacle ? { refused: 'bad-role', obstacle } : undefined;
}
