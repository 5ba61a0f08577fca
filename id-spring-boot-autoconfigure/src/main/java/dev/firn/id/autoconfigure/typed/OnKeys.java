package dev.firn.id.autoconfigure.typed;

import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.aot.AbstractAotProcessor;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** Matches where there is a key, or may be one: a build does not know the secrets. */
public final class OnKeys extends SpringBootCondition {

	@Override
	public ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata metadata) {
		return (Boolean.getBoolean(AbstractAotProcessor.AOT_PROCESSING)
				|| !KeyProperties.typed(context.getEnvironment()).isEmpty()) ? ConditionOutcome.match()
						: ConditionOutcome.noMatch("there is no key. " + IdKeys.REMEDY);
	}

}
