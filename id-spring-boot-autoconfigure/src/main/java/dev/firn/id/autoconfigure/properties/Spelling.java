package dev.firn.id.autoconfigure.properties;

import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

import dev.firn.id.StartRefusedException;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.bind.AbstractBindHandler;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.core.convert.ConversionException;
import org.springframework.util.ClassUtils;

/**
 * Binds {@code firn.*} values as people type them. Spaces and quotes around a value do
 * not count, an empty value is an absent one, and a fraction is never cut to a whole
 * number. Other keys are left alone.
 */
public final class Spelling extends AbstractBindHandler {

	public static final ConfigurationPropertyName FIRN = ConfigurationPropertyName.of("firn");

	private static final ConfigurationPropertyName ZONES = FIRN.append("node.zones");

	public Spelling(BindHandler parent) {
		super(parent);
	}

	@Override
	public @Nullable Object onSuccess(ConfigurationPropertyName name, Bindable<?> target, BindContext context,
			Object result) {
		ConfigurationProperty property = ownProperty(name, context);
		if (property != null) {
			new PaddedNumbers(name.toString(), context.getSources()).check(property);
		}
		if (property != null && property.getValue() instanceof Double
				&& (result instanceof Integer || result instanceof Long)) {
			throw unreadable(name, property.getValue().toString(), result.getClass());
		}
		if (property == null) {
			return super.onSuccess(name, target, context, result);
		}
		if (!(result instanceof String typed)) {
			PropertyText.requireShort(name.toString(), property.getValue().toString());
			return super.onSuccess(name, target, context, result);
		}
		String text = PropertyText.clean(name.toString(), typed);
		// A zone with an empty range is a mistake to report, not a zone to drop.
		return (text.isEmpty() && !ZONES.isAncestorOf(name)) ? null : super.onSuccess(name, target, context, text);
	}

	@Override
	public @Nullable Object onFailure(ConfigurationPropertyName name, Bindable<?> target, BindContext context,
			Exception error) throws Exception {
		Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(target.getType().toClass());
		if (ownProperty(name, context) == null || error instanceof StartRefusedException) {
			return super.onFailure(name, target, context, error);
		}
		String text = PropertyText.clean(name.toString(),
				context.getBinder().bind(name, Bindable.of(String.class)).orElse(""));
		if (expected(type) == null) {
			return text.isEmpty() ? null : super.onFailure(name, target, context, error);
		}
		try {
			return ApplicationConversionService.getSharedInstance()
				.convert((type == Duration.class) ? PropertyText.duration(text) : text, type);
		}
		catch (ConversionException ex) {
			throw unreadable(name, text, type);
		}
	}

	private static @Nullable ConfigurationProperty ownProperty(ConfigurationPropertyName name, BindContext context) {
		ConfigurationProperty property = context.getConfigurationProperty();
		// A password keeps its spaces and quotes, and is never shown.
		return (property != null && FIRN.isAncestorOf(name) && property.getName().equals(name)
				&& !name.toString().endsWith("password")) ? property : null;
	}

	private static StartRefusedException unreadable(ConfigurationPropertyName name, String text, Class<?> type) {
		return PropertyText.refusal(name.toString(), text, "cannot be read.", "Use " + expected(type) + ".");
	}

	private static @Nullable String expected(Class<?> type) {
		if (type.isEnum()) {
			return Arrays.stream(type.getEnumConstants())
				.map((constant) -> constant.toString().toLowerCase(Locale.ROOT))
				.collect(Collectors.joining(", ", "one of ", ""));
		}
		return Map
			.<Class<?>, String>of(Boolean.class, "true or false", Duration.class,
					"a whole number with a unit, such as 500ms, 30s or 5m", Integer.class,
					"a whole number in digits, up to " + Integer.MAX_VALUE, Long.class,
					"a whole number in digits, up to " + Long.MAX_VALUE)
			.get(type);
	}

}
