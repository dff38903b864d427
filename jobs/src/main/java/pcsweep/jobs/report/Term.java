package pcsweep.jobs.report;

import pcsweep.core.model.Column;

/** A parameter or a score, as the page explains it. */
record Term(String name, String title, String help, Column.Better better) {
  static Term of(Column<?> column) {
    return new Term(column.name(), column.title(), column.help(), column.better());
  }
}
