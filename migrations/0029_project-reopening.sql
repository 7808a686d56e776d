ALTER TABLE "external_proposals" ADD COLUMN "project_invite_id" uuid;--> statement-breakpoint
ALTER TABLE "internal_proposals" ADD COLUMN "project_invite_id" uuid;--> statement-breakpoint
ALTER TABLE "projects" ADD COLUMN "reopen_reason" text;--> statement-breakpoint
ALTER TABLE "external_proposals" ADD CONSTRAINT "external_proposals_project_invite_id_fk" FOREIGN KEY ("tenant_id","project_invite_id") REFERENCES "public"."project_invites"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_proposals" ADD CONSTRAINT "internal_proposals_project_invite_id_fk" FOREIGN KEY ("tenant_id","project_invite_id") REFERENCES "public"."project_invites"("tenant_id","id") ON DELETE no action ON UPDATE no action;