ALTER TABLE "reports" ADD COLUMN "original" jsonb;--> statement-breakpoint
ALTER TABLE "reports" ADD COLUMN "identifiers" jsonb;