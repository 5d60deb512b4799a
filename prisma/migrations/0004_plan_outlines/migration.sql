-- AlterTable
ALTER TABLE "plans" ADD COLUMN "outline" JSON;
