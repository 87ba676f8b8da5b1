import { type ItemDescription, versionHashOf } from '../../rules/form-values.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { activityOf } from '../../rules/server.ts';
import type { FeatureKind } from '../../store/jobs.ts';
import { readServer } from '../context.ts';
import type { Feature, Status } from '../features/feature.ts';
import { FEATURES } from '../features/index.ts';
import { type SetUpRequest, setUp } from '../features/setting-up.ts';
import type { GuildDirectory, Member, Services } from '../services.ts';

// The panel is a view over the table of features. It changes things only through their own rules.

export const MANAGED_KINDS = [
  'channel',
  'schedule',
  'season',
  'daily',
  'tournament',
] as const satisfies FeatureKind[];
export type ManagedKind = (typeof MANAGED_KINDS)[number];

/** One thing that runs in a server. */
export interface Item extends ItemDescription {
  kind: ManagedKind;
  id: string;
  versionHash: string;
  status: Status;
}

export async function itemsOf<K extends ManagedKind>(
  services: Services,
  place: string,
  kind: K,
): Promise<Item[]> {
  const { panel }: Feature<K> = FEATURES[kind];
  if (!panel) return [];
  return (await panel.list(services, place)).flatMap(({ id, record }) => {
    const status = panel.status(record, services.now());
    if (!status) return [];
    const described = panel.describe(record);
    return [{ ...described, kind, id, status, versionHash: versionHashOf(described.values) }];
  });
}

export async function panelOf(services: Services, place: string) {
  const [server, blocked, ...items] = await Promise.all([
    readServer(services, place),
    services.store.blockedIn(place),
    ...MANAGED_KINDS.map((kind) => itemsOf(services, place, kind)),
  ]);
  return { items: items.flat(), activity: activityOf(server, services.now()), blocked };
}

export type Panel = Awaited<ReturnType<typeof panelOf>>;

const GONE: Refusal = { refused: 'changed-meanwhile' };

export async function findItem(
  services: Services,
  place: string,
  kind: string,
  id: string,
): Promise<Item | Refusal> {
  const known = MANAGED_KINDS.find((one) => one === kind);
  return (known && (await itemsOf(services, place, known)).find((item) => item.id === id)) ?? GONE;
}

/** Creates or edits a panel item, and returns it as saved. */
export async function setUpItem<K extends ManagedKind>(
  services: Services,
  member: Member,
  kind: K,
  request: SetUpRequest,
): Promise<Item | Refusal> {
  const { panel }: Feature<K> = FEATURES[kind];
  if (!panel) return GONE;
  const saved = await setUp(services, member, panel, request);
  if (isRefusal(saved)) return saved;
  const versionHash = versionHashOf(panel.describe(saved).values);
  const alike = (await itemsOf(services, member.place, kind)).filter(
    (item) => item.versionHash === versionHash && item.status.state !== 'ended',
  );
  return alike.find((item) => item.id === request.id) ?? alike.at(-1) ?? GONE;
}

export async function stopItem(
  services: Services,
  member: Member,
  { kind, id }: Item,
  members: GuildDirectory,
): Promise<Refusal | undefined> {
  const stopped = await FEATURES[kind].panel?.stop(services, member, id, members);
  return isRefusal(stopped) ? stopped : undefined;
}
