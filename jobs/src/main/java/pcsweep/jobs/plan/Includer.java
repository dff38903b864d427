package pcsweep.jobs.plan;

import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import java.io.File;
import pcsweep.core.BadInputException;

/** Finds an {@code include} beside the sweep file. HOCON's own would pass over a missing one. */
record Includer(File sweepFile) implements ConfigIncluder {
  @Override
  public ConfigObject include(ConfigIncludeContext context, String name) {
    File included = sweepFile.toPath().resolveSibling(name).toFile();
    if (!included.isFile()) {
      throw new BadInputException(sweepFile + ": includes " + included + ", which is not a file");
    }
    ConfigParseOptions options = ConfigParseOptions.defaults().setSyntax(ConfigSyntax.CONF);
    return ConfigFactory.parseFile(included, options).root();
  }

  @Override
  public ConfigIncluder withFallback(ConfigIncluder fallback) {
    return this;
  }
}
