package pcsweep.jobs.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static pcsweep.jobs.store.table.TableColumns.RUN_ID;
import static pcsweep.jobs.store.table.TableColumns.RUN_IDS;
import static pcsweep.jobs.store.table.TableColumns.SEARCH_ID;
import static pcsweep.jobs.store.table.TableColumns.SETTING_ID;
import static pcsweep.jobs.store.table.TableColumns.SWEEP_ID;
import static pcsweep.jobs.store.table.TableColumns.TRIAL;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import pcsweep.core.model.Settings;
import pcsweep.jobs.input.Sources;
import pcsweep.jobs.plan.Plan;
import pcsweep.jobs.plan.Run;
import pcsweep.jobs.plan.Search;
import pcsweep.jobs.plan.search.Mark;
import pcsweep.jobs.plan.search.Past;
import pcsweep.jobs.store.Results;
import pcsweep.jobs.store.table.Row;
import pcsweep.jobs.store.table.Table;
import pcsweep.jobs.store.table.TrialRows;

/** Finds in a results folder what a search has proposed before, and what else can inform it. */
public final class PastReader {
  private final Plan plan;
  private final Search search;
  private final Sources sources;

  private PastReader(Plan plan, Search search, Sources sources) {
    this.plan = plan;
    this.search = search;
    this.sources = sources;
  }

  /** How many proposals earlier launches of a plan's search have stored. */
  public static int proposalsMade(Plan plan, Sources sources, Results results) {
    return read(plan, sources, results, List.of(), Map.of()).proposals().size();
  }

  /** Takes the folder's rows of {@code runs}, and their marks by run id. */
  static Past read(
      Plan plan, Sources sources, Results results, List<Row> runs, Map<String, Mark> marks) {
    if (plan.sweep().search().isEmpty()) {
      return Past.NONE;
    }
    PastReader reader = new PastReader(plan, plan.sweep().search().get(), sources);
    Optional<String> id = Past.searchId(plan);
    List<String> launches =
        results.rows(Table.SWEEPS).stream()
            .filter(launch -> launch.find(SEARCH_ID).equals(id))
            .map(launch -> launch.get(SWEEP_ID))
            .sorted()
            .toList();
    return launches.isEmpty()
        ? new Past(Map.of(), reader.informers(runs, marks))
        : reader.recorded(launches, results.rows(Table.TRIALS));
  }

  /** Takes the search's launches, oldest first. The informers stay those of the first. */
  private Past recorded(List<String> launches, List<Row> trials) {
    Map<Integer, Settings> proposals = new HashMap<>();
    List<Past.Informer> informers = new ArrayList<>();
    for (Row trial : trials) {
      int launch = launches.indexOf(trial.get(SWEEP_ID));
      if (launch >= 0 && trial.find(TRIAL).isPresent()) {
        proposals.putIfAbsent(trial.get(TRIAL).intValue(), TrialRows.values(trial, search));
      } else if (launch == 0) {
        informers.add(
            new Past.Informer(
                TrialRows.values(trial, search), trial.get(RUN_IDS), TrialRows.mark(trial)));
      }
    }
    return new Past(proposals, informers);
  }

  /** The stored settings that the search could have proposed, with whatever seeds they have. */
  private List<Past.Informer> informers(List<Row> runs, Map<String, Mark> marks) {
    Map<String, List<String>> bySetting =
        runs.stream()
            .collect(
                groupingBy(run -> run.get(SETTING_ID), mapping(run -> run.get(RUN_ID), toList())));
    Set<Settings> candidates =
        runs.stream()
            .map(run -> run.settings(search.parameters()))
            .filter(
                values ->
                    search.parameters().stream().allMatch(values::has)
                        && search.point(values).isPresent())
            .collect(toCollection(() -> new TreeSet<>(Comparator.comparing(Settings::toString))));
    int rungsAbove = plan.rungsAbove();
    Set<Set<String>> taken = new HashSet<>();
    List<Past.Informer> informers = new ArrayList<>();
    for (Settings values : candidates) {
      Set<String> settings = settingIds(values, rungsAbove);
      if (!settings.isEmpty() && bySetting.keySet().containsAll(settings) && taken.add(settings)) {
        List<List<String>> ids =
            settings.stream()
                .map(setting -> requireNonNull(bySetting.get(setting)).stream().sorted().toList())
                .toList();
        Mark mark =
            Mark.mean(
                ids.stream()
                    .map(seeds -> Mark.mean(seeds.stream().map(marks::get).toList()))
                    .toList());
        informers.add(new Past.Informer(values, ids.stream().flatMap(List::stream).toList(), mark));
      }
    }
    return informers;
  }

  /** None if the values cannot be run with this sweep's other keys. */
  private Set<String> settingIds(Settings values, int rungsAbove) {
    return Plan.ifItCanRun(plan.sweep(), 1, values, sources).stream()
        .flatMap(full -> full.onRung(rungsAbove).runs().stream())
        .map(Run::settingId)
        .collect(toCollection(TreeSet::new));
  }
}
