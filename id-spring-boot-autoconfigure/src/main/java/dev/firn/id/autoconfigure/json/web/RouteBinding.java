package dev.firn.id.autoconfigure.json.web;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.function.Consumer;

import dev.firn.id.autoconfigure.typed.IdForms;
import dev.firn.id.autoconfigure.typed.IdTypes;

import org.springframework.aop.support.AopUtils;
import org.springframework.core.convert.support.GenericConversionService;
import org.springframework.validation.DataBinder;

/**
 * Gives the {@code bind} of a functional route what a controller's binder has: it reads a
 * typed id's text, and makes no public id from a number. That method has no hook, so the
 * route gets a stand-in for its request.
 */
final class RouteBinding {

	private final GenericConversionService conversions = new GenericConversionService();

	private final IdTypes types;

	RouteBinding(IdForms forms, IdTypes types) {
		this.conversions.addConverter(new TypedIdConverter(() -> forms));
		this.types = types;
	}

	/** An application with no typed id keeps its requests as they are. */
	boolean isNeeded() {
		return !this.types.known().isEmpty();
	}

	/** Takes the {@code ServerRequest} of either web stack, which share no type. */
	<R> R around(Class<R> type, R request) {
		InvocationHandler handler = (proxy, method, arguments) -> {
			if (!method.getName().equals("bind")) {
				return AopUtils.invokeJoinpointUsingReflection(request, method, arguments);
			}
			Consumer<DataBinder> setUp = (arguments.length > 1) ? customizer(arguments[1]).andThen(this::prepare)
					: this::prepare;
			return AopUtils.invokeJoinpointUsingReflection(request, type.getMethod("bind", Class.class, Consumer.class),
					new Object[] { arguments[0], setUp });
		};
		return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] { type }, handler));
	}

	@SuppressWarnings("unchecked")
	private static Consumer<DataBinder> customizer(Object argument) {
		return (Consumer<DataBinder>) argument;
	}

	private void prepare(DataBinder binder) {
		new NumberBinding().guard(binder);
		if (binder.getConversionService() == null) {
			binder.setConversionService(this.conversions);
		}
	}

}
