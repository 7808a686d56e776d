import { z } from 'zod';
import { auditModes } from '@/domain/terms/approval';
import { enumOf } from '@/domain/wire/params';

/** A signature that a countersign needs and nobody can give. A leaver's seat keeps their id, in case they return. */
const emptySeat = z.object({ userId: z.int().nullable(), name: z.string() });
export type EmptySeat = z.output<typeof emptySeat>;

const routeNode = z.object({
  /** Its index in the flow, which counts the nodes that this record skips. */
  index: z.int(),
  desc: z.string(),
  mode: enumOf(auditModes),
  /** Who would get a task if the node were entered now. */
  reviewerIds: z.array(z.int()),
  emptySeats: z.array(emptySeat),
});
export type RouteNode = z.output<typeof routeNode>;

const openTask = z.object({
  no: z.int(),
  /** Null for an empty seat, which only a Reassign can fill. */
  userId: z.int().nullable(),
  /** Whose the seat was to be, if it was empty from the start. */
  seatName: z.string().optional(),
  eligible: z.boolean(),
  /** 加签: its holder must sign, whatever the node's mode. */
  isExtra: z.boolean(),
});
export type OpenTask = z.output<typeof openTask>;

/** The approval machine's context. The server rebuilds it from plain columns, and hands it to the browser too. */
export const runState = z.object({
  /** Who submitted it; before that, who created it. */
  applicantId: z.int().nullable(),
  /** Once it is submitted, also when they can no longer open the record. */
  applicantHasLeft: z.boolean(),
  /** Its creators, editors and submitters, who may never review it. */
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
  /** 加签 lasts for the run: these people are asked again whenever their node is entered again. */
  addedSigners: z.array(z.object({ nodeIndex: z.int(), userId: z.int(), eligible: z.boolean() })),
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
