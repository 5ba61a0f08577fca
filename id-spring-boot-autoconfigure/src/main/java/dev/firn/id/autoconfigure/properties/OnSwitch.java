package dev.firn.id.autoconfigure.properties;

import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.convert.ConversionException;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * Matches while a property is on. {@code @ConditionalOnProperty} would take a trailing
 * space, {@code yes} or a typing mistake for off.
 */
public abstract class OnSwitch extends SpringBootCondition {

	private final String key;

	private final boolean byDefault;

	protected OnSwitch(String key, boolean byDefault) {
		this.key = key;
		this.byDefault = byDefault;
	}

	@Override
	public final ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata metadata) {
		String text = PropertyText.clean(this.key,
				Binder.get(context.getEnvironment()).bind(this.key, String.class).orElse(""));
		try {
			Boolean typed = ApplicationConversionService.getSharedInstance().convert(text, Boolean.class);
			boolean on = (typed != null) ? typed : this.byDefault;
			return new ConditionOutcome(on, this.key + " is " + on);
		}
		catch (ConversionException ex) {
			throw PropertyText.refusal(this.key, text, "cannot be read.", "Use true or false.");
		}
	}

}
