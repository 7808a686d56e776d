ALTER TABLE "audit_tasks" ADD COLUMN "decider_id" integer GENERATED ALWAYS AS (case when state in ('Pass', 'Reject', 'Back') then user_id end) STORED;--> statement-breakpoint
ALTER TABLE "audit_tasks_rollup" ADD COLUMN "decider_id" integer;--> statement-breakpoint
ALTER TABLE "audit_tasks_rollup" DROP COLUMN "user_id";--> statement-breakpoint
ALTER TABLE "audit_tasks_rollup" DROP COLUMN "state";--> statement-breakpoint
ALTER TABLE "audit_tasks_rollup" DROP COLUMN "eligible";--> statement-breakpoint
CALL keep_rollup('audit_tasks', null, null);
