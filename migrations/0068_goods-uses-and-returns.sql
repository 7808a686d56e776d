ALTER TABLE "inventory_ins" ADD COLUMN "inventory_out_id" uuid;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD COLUMN "fund_id" uuid;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD COLUMN "purpose" text;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD COLUMN "project_id" uuid;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD COLUMN "department_id" uuid;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD COLUMN "overrun_note" text;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD COLUMN "overrun_reason" text;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD CONSTRAINT "inventory_ins_inventory_out_id_fk" FOREIGN KEY ("tenant_id","inventory_out_id") REFERENCES "public"."inventory_outs"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD CONSTRAINT "inventory_ins_fund_id_fk" FOREIGN KEY ("tenant_id","fund_id") REFERENCES "public"."funds"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD CONSTRAINT "inventory_ins_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD CONSTRAINT "inventory_ins_department_id_fk" FOREIGN KEY ("tenant_id","department_id") REFERENCES "public"."departments"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "inventory_ins_tenant_id_inventory_out_id_index" ON "inventory_ins" USING btree ("tenant_id","inventory_out_id");--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD CONSTRAINT "inventory_ins_purpose" CHECK ("purpose" in ('Distribute', 'OwnUse'));--> statement-breakpoint
CREATE OR REPLACE TRIGGER keep_approved BEFORE UPDATE OR DELETE ON inventory_ins FOR EACH ROW WHEN (OLD.audit_phase IN ('Approved', 'Voided'))
  EXECUTE FUNCTION keep_approved_money('date', 'total_money', 'donation_id', 'expense_record_id', 'is_join_inventory_manage', 'inventory_out_id', 'fund_id', 'purpose', 'project_id');
