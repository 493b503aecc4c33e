ALTER TABLE "jobs" ADD COLUMN "host" text;--> statement-breakpoint
ALTER TABLE "library_state" ADD COLUMN "installation" uuid DEFAULT gen_random_uuid() NOT NULL;--> statement-breakpoint
ALTER TABLE "reports" ADD COLUMN "original" jsonb;--> statement-breakpoint
ALTER TABLE "reports" ADD COLUMN "identifiers" jsonb;