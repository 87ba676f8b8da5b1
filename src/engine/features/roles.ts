import {
  type Grant,
  type GrantState,
  holderIn,
  isSameGrant,
  withGrantState,
} from '../../rules/role-grants.ts';
import { FEATURE_KINDS, type FeatureKind, type Subject } from '../../store/jobs.ts';
import { prefixOf } from '../../store/keys.ts';
import { type Scope, type TxContext, transactNow } from '../services.ts';
import { type Feature, saveRecord } from './feature.ts';
import { FEATURES, featureOf } from './index.ts';

// One role may serve several features, and nobody may lose it while they hold it for another reason.

/** A grant, with the record that holds it. */
export interface HeldGrant {
  subject: Subject;
  grant: Grant;
}

async function grantsOfKind<K extends FeatureKind>(scope: Scope, kind: K): Promise<HeldGrant[]> {
  const { roles }: Feature<K> = FEATURES[kind];
  if (!roles) return [];
  return (await scope.services.store.allUnder(prefixOf(kind, scope.place))).flatMap((record) =>
    roles.grants(record).map((grant) => ({ subject: { kind, id: roles.idOf(record) }, grant })),
  );
}

/** The other records by which this person has this role. */
export async function otherReasonsFor(scope: Scope, { subject, grant }: HeldGrant): Promise<HeldGrant[]> {
  const all = await Promise.all(FEATURE_KINDS.map((kind) => grantsOfKind(scope, kind)));
  const isOther = (other: HeldGrant): boolean =>
    other.subject.id !== subject.id && isSameGrant(other.grant, grant);
  return all.flat().filter((other) => isOther(other) && holderIn([other.grant]) !== null);
}

export async function grantsOf({ tx, place }: TxContext, subject: Subject): Promise<Grant[]> {
  const { key, roles } = featureOf(subject);
  const record = await tx.getIfReadable(key(place, subject.id));
  return (record && roles?.grants(record)) ?? [];
}

/** A grant's next state. Null deletes it. */
export type GrantStep = HeldGrant & { state: GrantState | null };

async function saveStep(context: TxContext, { subject, grant, state }: GrantStep): Promise<void> {
  const feature = featureOf(subject);
  const record = await context.tx.get(feature.key(context.place, subject.id));
  const changed =
    record && feature.roles?.withGrants(record, withGrantState(feature.roles.grants(record), grant, state));
  if (changed) await saveRecord(context, feature, subject.id, changed);
}

/** Saves all of these steps or, if one of their grants has changed meanwhile, none. */
export const noteGrantSteps = (scope: Scope, steps: GrantStep[]): Promise<void> =>
  transactNow(scope, [], async (context) => {
    for (const { subject, grant } of steps) {
      const grants = await grantsOf(context, subject);
      if (!grants.some((one) => isSameGrant(one, grant) && one.state === grant.state)) return;
    }
    for (const step of steps) await saveStep(context, step);
  });
