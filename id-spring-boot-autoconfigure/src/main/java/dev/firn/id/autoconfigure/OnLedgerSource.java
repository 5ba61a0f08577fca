package dev.firn.id.autoconfigure;

import dev.firn.id.autoconfigure.properties.PropertyText;

import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** Matches while {@code firn.node.source} names the {@link LedgerSource}. */
final class OnLedgerSource implements Condition {

	@Override
	public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
		return PropertyText.uniform(metadata.getAnnotations().get(LedgerSource.class).getString("value"))
			.equals(PropertyText
				.uniform(Binder.get(context.getEnvironment()).bind("firn.node.source", String.class).orElse("")));
	}

}
