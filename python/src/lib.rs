//! The native part of the Python package. It hands calls to the library, and results back.

mod attend;
mod rule;
mod values;

use pyo3::prelude::*;

/// Turns an error of the library into a `fibnim.Error`.
fn refusal(error: fibnim::Error) -> PyErr {
    Python::attach(|py| {
        let made = py
            .import("fibnim._results")?
            .call_method1("refusal", (fibnim::embed::message(&error),))?;
        Ok(PyErr::from_value(made))
    })
    .unwrap_or_else(|failure| failure)
}

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::thread;

    use fibnim::embed::{self, Call, KeywordValue, LeastTakesJob};
    use numpy::{PyArray1, PyArrayMethods};
    use pyo3::prelude::*;
    use pyo3::types::{PyBool, PyString};

    use crate::attend::Attendant;
    #[pymodule_export]
    use crate::values::Drawing;
    use crate::{refusal, values};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Each value is text, a boolean, or a rule as its name and its function.
    type Keywords<'py> = Vec<(String, Bound<'py, PyAny>)>;

    fn call_of(keywords: Keywords<'_>, attendant: &mut Attendant) -> PyResult<Call> {
        let read = |(name, value): (String, Bound<'_, PyAny>)| {
            let value = if value.is_instance_of::<PyBool>() {
                KeywordValue::Switch(value.extract()?)
            } else if value.is_instance_of::<PyString>() {
                KeywordValue::Text(value.extract()?)
            } else {
                let (name, function): (String, _) = value.extract()?;
                KeywordValue::Rule(attendant.rule(&name, function))
            };
            Ok((name, value))
        };
        Ok(Call {
            keywords: keywords.into_iter().map(read).collect::<PyResult<_>>()?,
            ..Call::default()
        })
    }

    /// Runs a command, and returns its results, its notes, and whether every check held.
    #[pyfunction]
    fn call<'py>(
        py: Python<'py>,
        command: Vec<String>,
        arguments: Vec<OsString>,
        keywords: Keywords<'py>,
        input: &str,
        wants_files: bool,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (mut attendant, worker) = Attendant::new(progress);
        let input = input.into();
        let call =
            Call { command, arguments, input, wants_files, ..call_of(keywords, &mut attendant)? };
        let job = thread::Builder::new().spawn(move || worker.run(|watch| call.run(watch)))?;
        // After an error the thread is left to end by itself, in case one of its steps is slow.
        attendant.attend(py)?;
        let outputs = py.detach(|| job.join()).unwrap_or_else(|it| std::panic::resume_unwind(it));
        let outputs = outputs.map_err(refusal)?;
        attendant.finish(py)?;
        values::of(py, outputs)
    }

    /// Returns the least take of each heap from 1.
    #[pyfunction]
    fn least_takes<'py>(
        py: Python<'py>,
        keywords: Keywords<'py>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let (mut attendant, worker) = Attendant::new(progress);
        let job = LeastTakesJob::new(call_of(keywords, &mut attendant)?).map_err(refusal)?;
        let array = py.import("numpy")?.call_method1("zeros", (job.heaps, "int64"))?;
        let array = array.cast_into::<PyArray1<i64>>()?;
        let mut borrowed = array.readwrite();
        let takes = borrowed.as_slice_mut()?;
        thread::scope(|scope| {
            let fill = move || worker.run(|watch| job.fill(takes, &*watch));
            let filling = thread::Builder::new().spawn_scoped(scope, fill)?;
            let attended = attendant.attend(py);
            let filled =
                py.detach(|| filling.join()).unwrap_or_else(|it| std::panic::resume_unwind(it));
            attended.and(filled.map_err(refusal))
        })?;
        drop(borrowed);
        attendant.finish(py).map(|()| array)
    }

    /// Lists the words of each command, with the name and the help of each of its flags.
    #[pyfunction]
    fn flags() -> Vec<embed::CommandFlags> {
        embed::flags()
    }

    /// Runs the command line on `arguments`, the first of which is its name.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| embed::run_with(arguments))
    }
}
