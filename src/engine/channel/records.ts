import { cardNameOf, type GameChannel, withGuessingOpen } from '../../rules/channel/game-channel.ts';
import { SECOND } from '../../rules/time.ts';
import { keys } from '../../store/keys.ts';
import { type RecordRules, type Showing, saveRecord } from '../features/saving.ts';
import type { TxContext } from '../services.ts';

export const channelRef = (id: string) => ({ kind: 'channel', id }) as const;

export const channelRecord: RecordRules<'channel'> = {
  kind: 'channel',
  key: ({ place, id }) => keys.channel(place, id),
  deadline: () => null,
  priority: () => 'running',
  cards: (game) => [{ name: cardNameOf(game), channel: game.channel, isOver: !game.current, step: 0 }],
  refreshGap: 3 * SECOND,
  // Where its card cannot be posted, the game goes on by commands.
  onShown: (game, _card, at) => withGuessingOpen(game, at),
  grants: (game) => game.movingRole.grants,
  withGrants: (game, grants) => ({ ...game, movingRole: { ...game.movingRole, grants } }),
};

export const saveGame = (
  context: TxContext,
  place: string,
  game: GameChannel,
  showing?: Showing,
): Promise<void> => saveRecord(context, channelRecord, { place, id: game.channel }, game, showing);
