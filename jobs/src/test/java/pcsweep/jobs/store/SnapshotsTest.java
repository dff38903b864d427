package pcsweep.jobs.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pcsweep.core.data.Dataset;
import pcsweep.jobs.console.Console;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.Sweep;
import pcsweep.jobs.plan.SweepFile;

class SnapshotsTest {
  @TempDir Path home;

  /** Under a constant schedule the two runs have one course. */
  @Test
  void aLongerRunMayStartFromAShorterOnesSnapshotButNeverTakesItAway() throws IOException {
    Sweep sweep =
        SweepFile.read(new File("a.conf"), "preset = toy, grid.epochs = [3, 6]", List.of());
    List<Run> runs = Plan.of(sweep, new Sources(Console.system(), Dataset.class)).runs();
    Folder folder = new Folder(home.toString());
    Snapshots snapshots = new Snapshots(folder, sweep.model());

    snapshots.save(runs.get(0), new byte[] {3});
    assertThat(snapshots.find(runs.get(1)).orElseThrow()).containsExactly(3);
    snapshots.save(runs.get(1), new byte[] {6});
    assertThat(snapshots.find(runs.get(1)).orElseThrow()).containsExactly(6);
    snapshots.release(runs.get(1));
    snapshots.release(runs.subList(0, 1), runs.subList(1, 2));
    snapshots.deleteSpent();

    assertThat(new Snapshots(folder, sweep.model()).find(runs.get(0)).orElseThrow())
        .containsExactly(3);
    assertThat(home.resolve("_snapshots").toFile().list()).hasSize(1);
  }
}
