/** Gives a report's findings, as JSON, to its scripts: in a page, or in QuickJS for SVG files. */
package pcsweep.jobs.report.render;
