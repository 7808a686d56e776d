ALTER TABLE "bank_statement_lines" DROP CONSTRAINT "bank_statement_lines_statement_fk";
--> statement-breakpoint
ALTER TABLE "bank_matches" ADD COLUMN "corrections" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "bank_matches" ADD COLUMN "is_undone" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "bank_matches" ADD COLUMN "closing_no" bigint;--> statement-breakpoint
ALTER TABLE "bank_statement_lines" ADD COLUMN "role" text;--> statement-breakpoint
ALTER TABLE "bank_statement_lines" ADD COLUMN "closing_no" bigint;--> statement-breakpoint
ALTER TABLE "bank_statements" ADD COLUMN "line_ids" uuid[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "bank_statements" ADD COLUMN "closing_no" bigint;--> statement-breakpoint
ALTER TABLE "bank_statement_lines" ADD CONSTRAINT "bank_statement_lines_account_fk" FOREIGN KEY ("tenant_id","account_id") REFERENCES "public"."bank_accounts"("tenant_id","id") ON DELETE cascade ON UPDATE no action;
--> statement-breakpoint
UPDATE bank_statements SET line_ids = held.ids
FROM (SELECT statement_id, array_agg(id ORDER BY id) AS ids FROM bank_statement_lines GROUP BY statement_id) held
WHERE held.statement_id = bank_statements.id;
--> statement-breakpoint
UPDATE bank_statement_lines SET role = 'Fee' WHERE summary = '当日手续费' AND serial_no IS NULL AND time = '';
--> statement-breakpoint
-- A match that was made after a correction added up with it, and so takes it in.
UPDATE bank_matches made SET corrections = ARRAY(
  SELECT source_id || '/' || month
  FROM (
    SELECT source_id, month, rank() OVER (PARTITION BY source_id ORDER BY month) AS place, min(posted_at) AS posted_at
    FROM (
      SELECT source_id, to_char(date, 'YYYY-MM') AS month, min(posted_at) AS posted_at FROM ledger_entries
      WHERE tenant_id = made.tenant_id AND source_id = ANY (made.source_ids) AND account_id = made.account_id
      GROUP BY source_id, date HAVING sum(money) <> 0
    ) days
    GROUP BY source_id, month
  ) parts
  WHERE place > 1 AND posted_at <= made.time
);
--> statement-breakpoint
ALTER TABLE "bank_statement_lines" DROP COLUMN "statement_id";--> statement-breakpoint
ALTER TABLE "bank_statements" DROP COLUMN "line_count";
