-- AlterTable
ALTER TABLE "plans" ADD COLUMN     "summary" JSON;
