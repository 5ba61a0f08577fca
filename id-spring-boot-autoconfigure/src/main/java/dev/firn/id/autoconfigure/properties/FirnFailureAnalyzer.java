package dev.firn.id.autoconfigure.properties;

import java.util.Objects;

import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.text.InvalidSettingException;
import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;

/**
 * Reports a refused start as a problem, the place where its property was set, and a
 * remedy.
 */
@Order(Ordered.HIGHEST_PRECEDENCE)
public final class FirnFailureAnalyzer implements FailureAnalyzer {

	private final Environment environment;

	public FirnFailureAnalyzer(Environment environment) {
		this.environment = environment;
	}

	@Override
	public @Nullable FailureAnalysis analyze(Throwable failure) {
		for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
			if (cause instanceof StartRefusedException refusal) {
				return new FailureAnalysis(refusal.problem() + origin(refusal.setting()), refusal.remedy(), cause);
			}
			if (cause instanceof LedgerException) {
				return new FailureAnalysis(String.valueOf(cause.getMessage()),
						"Make the ledger usable, or choose another with firn.node.source.", cause);
			}
			if (cause instanceof InvalidSettingException bad && bad.setting.startsWith("firn.")) {
				return new FailureAnalysis(bad.setting + ": " + bad.problem + origin(bad.setting), bad.remedy, cause);
			}
		}
		return null;
	}

	private String origin(@Nullable String key) {
		ConfigurationPropertyName name = ConfigurationPropertyName.adapt(Objects.requireNonNullElse(key, ""), '.');
		for (ConfigurationPropertySource source : ConfigurationPropertySources.get(this.environment)) {
			ConfigurationProperty property = source.getConfigurationProperty(name);
			if (property != null && property.getOrigin() != null) {
				return "%n%n    Origin: %s".formatted(property.getOrigin());
			}
		}
		return "";
	}

}
