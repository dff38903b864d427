package pcsweep.jobs.store;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import pcsweep.core.Fingerprint;
import pcsweep.core.model.Model;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.RunIds;

/**
 * The states of unfinished trainings, in a folder beside the tables. They are no results: without
 * one, a run starts over and ends in the same bits. Only the build that wrote one reads it.
 */
public final class Snapshots {
  private static final String FOLDER = "_snapshots";
  private static final Pattern NAME = Pattern.compile("(\\w+)-(\\d{1,18})");

  private final Folder folder;
  private final Model model;
  private final RunIds ids;

  /** For each course, the budgets of the runs that have left a snapshot. */
  private final Map<String, TreeSet<Long>> saved = new HashMap<>();

  /** Those to delete once the results that replace them are committed. */
  private final Set<Path> spent = new HashSet<>();

  Snapshots(Folder folder, Model model) {
    this.folder = folder;
    this.model = model;
    ids = new RunIds(model);
    for (FileStatus file : folder.list(folder.child(FOLDER))) {
      Matcher name = NAME.matcher(file.getPath().getName());
      if (name.matches()) {
        saved
            .computeIfAbsent(name.group(1), first -> new TreeSet<>())
            .add(Long.valueOf(name.group(2)));
      }
    }
  }

  /** The furthest one from which a run can go on. */
  public Optional<byte[]> find(Run run) {
    return usable(run).stream()
        .max(Comparator.naturalOrder())
        .map(budget -> read(file(run, budget)));
  }

  /** Takes the place of the run's own last one. */
  public void save(Run run, byte[] snapshot) {
    Path file = file(run, budget(run));
    folder.write(
        () -> {
          folder.files().mkdirs(file.getParent());
          folder.replace(file, folder.bytes(snapshot));
        });
    spent.remove(file);
    saved.computeIfAbsent(course(run), first -> new TreeSet<>()).add(budget(run));
  }

  /** Gives up a run's own snapshot, which stays on disk until the next commit. */
  public void release(Run run) {
    if (usable(run).remove(budget(run))) {
      spent.add(file(run, budget(run)));
    }
  }

  /** The same for each run that has ended, unless one of the others can go on from it. */
  public void release(List<Run> ended, List<Run> goingOn) {
    if (!saved.isEmpty()) {
      Set<String> needed = goingOn.stream().map(this::course).collect(toSet());
      ended.stream().filter(run -> !needed.contains(course(run))).forEach(this::release);
    }
  }

  void deleteSpent() throws IOException {
    for (Path file : spent) {
      folder.files().delete(file, false);
    }
    spent.clear();
  }

  /**
   * A view of {@link #saved}. Most sweeps have no snapshot, and then no run's course is worked out.
   */
  private Set<Long> usable(Run run) {
    TreeSet<Long> budgets = saved.isEmpty() ? null : saved.get(course(run));
    return budgets == null ? new HashSet<>() : budgets.headSet(budget(run), true);
  }

  /** One that has been deleted is as good as a damaged one. */
  private byte[] read(Path file) {
    try (InputStream in = folder.files().open(file)) {
      return in.readAllBytes();
    } catch (IOException lost) {
      return new byte[0];
    }
  }

  private Path file(Run run, long budget) {
    return new Path(folder.child(FOLDER), course(run) + "-" + budget);
  }

  private String course(Run run) {
    return new Fingerprint().add(ids.courseId(run).orElse("")).add(Build.THIS.identity()).id();
  }

  private long budget(Run run) {
    return model.budget().map(run.settings()::get).orElse(0L);
  }
}
