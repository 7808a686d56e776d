ALTER TABLE "payroll_assignment_items" ADD COLUMN "project_name" text;--> statement-breakpoint
ALTER TABLE "social_security_assignment_items" ADD COLUMN "project_name" text;