package pcsweep.jobs.report.picture;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import pcsweep.core.model.Sample;

/** Images in a terminal, in Braille patterns: 2 x 4 dots to a character, and no color needed. */
public final class Braille {
  /** Ten tiles of seven characters fit 80 columns. */
  private static final int MOST_TILES = 10;

  private static final int DOTS = 14;
  private static final int LINES = 4;
  private static final int BLANK = 0x2800;

  /** Unicode's bit for the dot in each row and column of a character. */
  private static final int[][] BITS = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

  /** On the data's scale the ground is black, and a class's mean is dimmer than its members. */
  private static final double LIT_ON_BLACK = 0.3 * Tile.WHITE;

  /** On any other scale the ground is gray, so a dot needs more than half the brightness. */
  private static final double LIT_ON_GRAY = 0.55 * Tile.WHITE;

  private Braille() {}

  /** Of the first kind of sample; none if those are not images. */
  public static List<String> lines(List<Sample> samples, Palette palette) {
    List<Tile> tiles =
        samples.stream()
            .filter(
                sample ->
                    Tile.isImage(sample.tensor()) && sample.kind().equals(samples.get(0).kind()))
            .limit(MOST_TILES)
            .map(palette::tile)
            .toList();
    double lit = palette.followsData() ? LIT_ON_BLACK : LIT_ON_GRAY;
    return IntStream.range(0, tiles.isEmpty() ? 0 : LINES)
        .mapToObj(line -> tiles.stream().map(tile -> line(tile, line, lit)).collect(joining(" ")))
        .toList();
  }

  public static boolean isBlank(List<String> lines) {
    return lines.stream().flatMapToInt(String::chars).allMatch(c -> c == BLANK || c == ' ');
  }

  private static String line(Tile tile, int line, double lit) {
    StringBuilder text = new StringBuilder();
    for (int left = 0; left < DOTS; left += 2) {
      int character = BLANK;
      for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 2; column++) {
          character |= shade(tile, left + column, 4 * line + row) > lit ? BITS[row][column] : 0;
        }
      }
      text.append((char) character);
    }
    return text.toString();
  }

  /** The mean over a dot's pixels. The last line reaches below the image, where it is black. */
  private static double shade(Tile tile, int x, int y) {
    return y >= DOTS
        ? 0
        : under(y, tile.height())
            .flatMap(row -> under(x, tile.width()).map(column -> tile.pixel(column, row)[0]))
            .average()
            .orElseThrow();
  }

  /** The pixels under a dot, of which there is at least one. */
  private static IntStream under(int dot, int pixels) {
    int from = dot * pixels / DOTS;
    return IntStream.range(from, Math.max(from + 1, (dot + 1) * pixels / DOTS));
  }
}
