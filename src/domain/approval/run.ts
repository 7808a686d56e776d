import { z } from 'zod';
import { enumOf } from '@/domain/wire/params';
import { auditModes } from './enums';

const routeNode = z.object({
  /** Its index in the flow, which counts the nodes that this record skips. */
  index: z.int(),
  desc: z.string(),
  mode: enumOf(auditModes),
  /** Who would get a task if the node were entered now. */
  reviewerIds: z.array(z.int()),
});
export type RouteNode = z.output<typeof routeNode>;

const openTask = z.object({
  no: z.int(),
  userId: z.int(),
  eligible: z.boolean(),
  /** 加签: its holder must sign, whatever the node's mode. */
  isExtra: z.boolean(),
});
export type OpenTask = z.output<typeof openTask>;

/** The approval machine's context. The server rebuilds it from plain columns, and hands it to the browser too. */
export const runState = z.object({
  /** Who submitted it; before that, who created it. */
  applicantId: z.int().nullable(),
  applicantHasLeft: z.boolean(),
  /** Its creators and its submitter, who may never review it. */
  authorIds: z.array(z.int()),
  personal: z.boolean(),
  route: z.array(routeNode),
  nodeIndex: z.int().nullable(),
  visit: z.int(),
  /** Tasks are numbered within the run, from 1. */
  taskCount: z.int(),
  openTasks: z.array(openTask),
  /** The Passes that still stand. */
  passes: z.array(z.object({ taskNo: z.int(), nodeIndex: z.int(), userId: z.int() })),
  /** 直达: whether the reviewer who sent it back lets it return straight to their node. */
  allowResume: z.boolean(),
  /** Within the last hour, in this visit. */
  wasUrged: z.boolean(),
});
export type RunState = z.output<typeof runState>;

/** The person behind an event, with the rights that they hold over this record. */
export const actor = z.object({
  userId: z.int(),
  canSubmit: z.boolean(),
  canEdit: z.boolean(),
  canDelete: z.boolean(),
  /** Holds the type's Audit permission. */
  canOversee: z.boolean(),
});
export type Actor = z.output<typeof actor>;
