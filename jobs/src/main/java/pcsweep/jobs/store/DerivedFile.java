package pcsweep.jobs.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static pcsweep.jobs.store.table.TableColumns.FILE;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import pcsweep.core.Fingerprint;
import pcsweep.jobs.input.discover.Locations;
import pcsweep.jobs.store.table.Table;

/** A text file beside the tables that is made from them, and says near its start from which. */
public record DerivedFile(Results results, String name) {
  public static final String REPORT = "report.html";

  private static final int HEAD_BYTES = 1000;

  /**
   * Changes when the tables are added to or upgraded, a launch asks for something new, or other
   * data may be shown.
   */
  public Fingerprint source() {
    Fingerprint hash = new Fingerprint();
    for (Table table : List.of(Table.RUNS, Table.FAILURES, Table.SAMPLES, Table.EXAMPLES)) {
      results
          .folder()
          .list(table)
          .forEach(file -> hash.add(file.getPath().getName()).add(file.getLen()));
    }
    results.rows(Table.SWEEPS).stream().map(row -> row.get(FILE)).distinct().forEach(hash::add);
    new Disclosure(results).dataIds().forEach(hash::add);
    return hash;
  }

  /** False too if the file is absent or cannot be read. */
  public boolean bears(String stamp) {
    try (InputStream in = results.folder().files().open(results.folder().child(name))) {
      return new String(in.readNBytes(HEAD_BYTES), UTF_8).contains(stamp);
    } catch (IOException absent) {
      return false;
    }
  }

  public void write(String text) {
    results.folder().writeText(name, text);
  }

  public String location() {
    return Locations.show(results.folder().child(name));
  }
}
