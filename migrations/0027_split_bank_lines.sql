DROP INDEX "donations_bank_serial_no_key";--> statement-breakpoint
DROP INDEX "other_incomes_bank_serial_no_key";--> statement-breakpoint
CREATE INDEX "donations_bank_serial_no_idx" ON "donations" USING btree ("tenant_id","bank_serial_no") WHERE bank_serial_no is not null;--> statement-breakpoint
CREATE INDEX "other_incomes_bank_serial_no_idx" ON "other_incomes" USING btree ("tenant_id","bank_serial_no") WHERE bank_serial_no is not null;