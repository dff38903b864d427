package pcsweep.core.pcn.learning;

import static pcsweep.core.pcn.Parameters.BALANCE_CLASSES;

import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.util.MathArrays;
import pcsweep.core.Seeds;
import pcsweep.core.Tape;
import pcsweep.core.data.Examples;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;

/** The order in which training rows are presented. Every epoch has as many rows as the data. */
final class RowOrder {
  private RandomGenerator random;
  private int[] order;

  /** Each class's rows if classes are balanced, else none. */
  private int[][] classes;

  RowOrder(Examples train, Settings settings) {
    random = Seeds.stream(settings.get(Model.SEED), "order");
    order = MathArrays.natural(train.size());
    classes = settings.get(BALANCE_CLASSES) ? train.byClass() : new int[0][];
  }

  /** This epoch's rows. */
  int[] rows() {
    return order;
  }

  void transfer(Tape tape) {
    random = tape.pass(random);
    order = tape.pass(order);
    classes = tape.pass(classes);
  }

  /** Begins the next epoch. */
  void shuffle() {
    if (classes.length > 0) {
      dealEvenly();
    }
    MathArrays.shuffle(order, random);
  }

  /** A small class's rows come several times, and a large class gives a fresh random share. */
  private void dealEvenly() {
    for (int[] members : classes) {
      MathArrays.shuffle(members, random);
    }
    for (int i = 0; i < order.length; i++) {
      int[] members = classes[i % classes.length];
      order[i] = members[i / classes.length % members.length];
    }
  }
}
