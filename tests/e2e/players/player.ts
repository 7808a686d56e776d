import type { Page } from '@playwright/test';
import type { Scenario } from '@/machines/paths/scenario';
import type { Path, Step } from '@/machines/paths/tour';

interface Stage {
  /** A new installation, whose admin has the demo's password. */
  url: string;
  /** A browser with nobody signed in. */
  newPage: () => Promise<Page>;
  scenario?: Scenario;
}

/** Sets the stage once. What it returns starts a path, and what that returns plays and checks one step. */
export type Player = (
  stage: Stage,
) => Promise<(path: Path<any, any>) => Promise<(step: Required<Step<any, any>>) => Promise<void>>>;
