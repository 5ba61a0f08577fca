package dev.firn.id.autoconfigure.typed;

import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import dev.firn.id.entity.PublicId;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Registers the public ids that the application's beans mention, and that the scan of its
 * packages cannot find, such as those of a shared library. They are then checked at
 * start-up like the rest. This runs late, since it loads classes.
 */
final class MentionedIds implements SmartInitializingSingleton {

	private final ListableBeanFactory beans;

	private final IdTypes types;

	private final KeyRegistration registration;

	private final List<String> packages;

	MentionedIds(ListableBeanFactory beans, IdTypes types, KeyRegistration registration) {
		this.beans = beans;
		this.types = types;
		this.registration = registration;
		this.packages = AutoConfigurationPackages.has(beans) ? AutoConfigurationPackages.get(beans) : List.of();
	}

	@Override
	public void afterSingletonsInstantiated() {
		Deque<Type> waiting = new ArrayDeque<>();
		Stream.of(this.beans.getBeanNamesForType(Object.class, true, false))
			.flatMap((name) -> Stream.ofNullable(this.beans.getType(name, false)))
			.map(ClassUtils::getUserClass)
			.filter((type) -> this.packages.stream().anyMatch(type.getName()::startsWith))
			.forEach(waiting::add);
		Set<Type> seen = new HashSet<>();
		while (!waiting.isEmpty()) {
			Type type = waiting.remove();
			if (type instanceof Class<?> id && id.isAnnotationPresent(PublicId.class)) {
				this.registration.keys().claim(this.types.of(id).type());
			}
			else if (seen.add(type)) {
				waiting.addAll(mentionedBy(type));
			}
		}
	}

	private List<Type> mentionedBy(Type type) {
		List<Type> mentioned = new ArrayList<>();
		try {
			if (type instanceof ParameterizedType generic) {
				mentioned.add(generic.getRawType());
				mentioned.addAll(List.of(generic.getActualTypeArguments()));
			}
			else if (type instanceof WildcardType wildcard) {
				mentioned.addAll(List.of(wildcard.getUpperBounds()));
			}
			else if (type instanceof Class<?> array && array.isArray()) {
				mentioned.add(array.getComponentType());
			}
			else if (type instanceof Class<?> owner && (owner.isRecord() || isOfThisOrganisation(owner))) {
				Stream.ofNullable(owner.getGenericSuperclass()).forEach(mentioned::add);
				mentioned.addAll(List.of(owner.getGenericInterfaces()));
				ReflectionUtils.doWithLocalFields(owner, (field) -> mentioned.add(field.getGenericType()));
				for (Method method : owner.getDeclaredMethods()) {
					mentioned.add(method.getGenericReturnType());
					mentioned.addAll(List.of(method.getGenericParameterTypes()));
				}
			}
		}
		catch (LinkageError | TypeNotPresentException | IllegalStateException needsAnAbsentLibrary) {
			// What was found before that still counts.
		}
		return mentioned;
	}

	/** For com.acme.shop that is com.acme, which keeps the walk out of frameworks. */
	private boolean isOfThisOrganisation(Class<?> type) {
		String[] words = type.getName().split("\\.", 3);
		String organisation = (words.length == 3) ? words[0] + "." + words[1] + "." : words[0] + ".";
		return this.packages.stream()
			.anyMatch((name) -> (name + ".").startsWith(organisation) || type.getName().startsWith(name + "."));
	}

}
