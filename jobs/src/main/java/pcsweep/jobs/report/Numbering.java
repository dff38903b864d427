package pcsweep.jobs.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Numbers values from 0 as they first appear, so that the page holds each only once. */
final class Numbering<T> {
  private final Map<T, Integer> numbers = new LinkedHashMap<>();

  static <T> Numbering<T> of(List<T> values) {
    Numbering<T> numbering = new Numbering<>();
    values.forEach(numbering::number);
    return numbering;
  }

  int number(T value) {
    return numbers.computeIfAbsent(value, unseen -> numbers.size());
  }

  List<T> values() {
    return List.copyOf(numbers.keySet());
  }
}
