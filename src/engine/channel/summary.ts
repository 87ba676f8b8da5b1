import { type Clues, cluesTo } from '../../rules/channel/clues.ts';
import type { CurrentNumber, GameChannel } from '../../rules/channel/game-channel.ts';
import type { ChannelSettings } from '../../rules/channel/settings.ts';
import { commitmentOf, type Revealed } from '../../rules/hunt.ts';
import type { Range } from '../../rules/range.ts';
import { failureIn, type RoleFailure } from '../../rules/role-grants.ts';

/** What anyone may know of the number being hunted. */
export interface ChannelSummary {
  language: string;
  count: number;
  terms: ChannelSettings;
  open: Range;
  clues: Clues;
  commitment: string;
  /** The number before this one. */
  previous: Revealed | null;
  role: string | null;
  roleFailure: RoleFailure | null;
}

export function channelSummary(
  { movingRole, language, last }: GameChannel,
  { count, terms, hunt, clues }: CurrentNumber,
): ChannelSummary {
  return {
    language,
    count,
    terms,
    open: hunt.open,
    clues: cluesTo(hunt.secret, clues),
    commitment: commitmentOf(hunt),
    previous: last && { secret: last.secret, salt: last.salt },
    role: movingRole.role,
    roleFailure: failureIn(movingRole.grants),
  };
}
